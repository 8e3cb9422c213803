first = int(input("First number:"))
second = int(input("Second number:"))
print("Average:" + str((first + second) // 2))
