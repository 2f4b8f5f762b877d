n = int(input("Number: "))
print(f"Twice: {n + n}")
