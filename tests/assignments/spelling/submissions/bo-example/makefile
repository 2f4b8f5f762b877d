all: speller.o
	gcc -o spelling speller.o
