#include <stdio.h>

int main(){
    string line = input();
    count = 0;
    for letter in line:
        if letter in "aeiou":
            count++;
    print("Vowels: " + count);
    return 0;
}
