spelling: spelling.c words.c words.h
	$(CC) -o $@ spelling.c words.c
