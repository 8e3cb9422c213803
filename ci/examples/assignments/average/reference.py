"""Prints the average of two numbers."""

print((int(input()) + int(input())) / 2)
