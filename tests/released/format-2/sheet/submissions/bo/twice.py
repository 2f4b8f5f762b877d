n = input("Number: ")
print("Twice:", n * 2)
