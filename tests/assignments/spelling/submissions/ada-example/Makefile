OBJECTS = $(patsubst src/%.c,build/%.o,$(wildcard src/*.c))

spelling: $(OBJECTS)
	$(CC) $^ -o $@

build/%.o: src/%.c src/tree.h
	@mkdir -p build
	$(CC) -Wall -c $< -o $@
