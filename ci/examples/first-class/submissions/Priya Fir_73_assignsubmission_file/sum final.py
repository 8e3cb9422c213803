numbers = input().split()
print(abs(int(numbers[0]) + int(numbers[1])))
