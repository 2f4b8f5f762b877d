/* Runs one case on the descriptors that the grader gave: a terminal, and perhaps a file. `direct.rs` is the other end. */

#include "runtime.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* The log has the start of the file to itself. The descriptor is high, so that the program's own are numbered as usual. */
enum { ROOM_FOR_LOG = 256, OUT_OF_THE_WAY = 200 };

int grader_is_direct;
static int terminal;

/* Through the terminal, so that the line keeps its place among what the program prints. */
void grader_send(char letter, const char *text)
{
    fflush(stdout);
    dprintf(terminal, "\033_grader %c%s\033\\", letter, text);
}

/* The grader sends this signal when a function reads more than its case types. */
static void on_input_ended(int number)
{
    (void)number;
    if (grader_escape != NULL) {
        longjmp(*grader_escape, 1);
    }
    grader_end("asked");
}

/* It comes before any constructor of the student's. */
__attribute__((constructor(101))) static void start_directly(void)
{
    const char *name = getenv("GRADER_EXCHANGE");
    struct sigaction action = {.sa_handler = on_input_ended, .sa_flags = SA_NODEFER};
    struct stat details;
    uint32_t size;
    char *shared;
    int file;

    if (name == NULL) {
        return;
    }
    file = open(name, O_RDWR);
    if (file < 0 || fstat(file, &details) < 0) {
        _exit(1);
    }
    shared = mmap(NULL, (size_t)details.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (shared == MAP_FAILED) {
        _exit(1);
    }
    close(file);
    unlink(name);
    unsetenv("GRADER_EXCHANGE");
    grader_is_direct = 1;
    grader_log = (struct grader_log *)shared;
    terminal = fcntl(1, F_DUPFD_CLOEXEC, OUT_OF_THE_WAY);
    grader_catch_signals();
    sigaction(SIGURG, &action, NULL);
    memcpy(&size, shared + ROOM_FOR_LOG, sizeof size);
    grader_prepare_case(shared + ROOM_FOR_LOG + sizeof size, size);
}
