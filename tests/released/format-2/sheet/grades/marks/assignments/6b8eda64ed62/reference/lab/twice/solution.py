print("Twice:", 2 * int(input("Number: ")))
