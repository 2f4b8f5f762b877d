main: main.o list.o
main.o list.o: list.h
