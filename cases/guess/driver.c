/* Calls one of the template's functions at a time and reports what it did. */

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "grader.h"

#define BOARD_SIZE 25
#define MARGIN 2

void readBoard(FILE *filePtr, int *boardSize, char gameBoard[][BOARD_SIZE]);
void printBoard(int boardSize, const char gameBoard[][BOARD_SIZE], int useQuestionMark);
int isValidSquare(int row, int col, int boardSize);
int playGame(int boardSize, char gameBoard[][BOARD_SIZE]);
void modifyBoard(const int *row, const int *col, char gameBoard[][BOARD_SIZE]);

/* Spare rows above and below the board show a write outside the array, and make it harmless. */
static char padded[MARGIN + BOARD_SIZE + MARGIN][BOARD_SIZE];
static char (*const board)[BOARD_SIZE] = padded + MARGIN;
static int size;

/* How a board gets to a function: as the template says, or through the program's own readBoard from a file. */
enum { AS_IT_IS, FROM_ROWS, FROM_SIZE_AND_ROWS };

/* Gives the size that readBoard found. */
static int pass_through_read_board(long way)
{
    static char text[(BOARD_SIZE + 1) * (BOARD_SIZE + 1)];
    int length = way == FROM_SIZE_AND_ROWS ? snprintf(text, sizeof text, "%d\n", size) : 0;
    int found = 0;

    for (int row = 0; row < size; row++) {
        length += snprintf(text + length, sizeof text - (size_t)length, "%.*s\n", size, board[row]);
    }
    memset(padded, 0, sizeof padded);
    readBoard(fmemopen(text, (size_t)length, "r"), &found, board);
    return found;
}

/* The arguments are the rows, or a size for a board that is not symmetric. */
static void make_board(int argc, char **argv)
{
    int is_made_up = argc > 1 && isdigit((unsigned char)argv[1][0]);

    size = is_made_up ? atoi(argv[1]) : argc - 1;
    for (int row = 0; row < size; row++) {
        for (int col = 0; col < size; col++) {
            board[row][col] = is_made_up ? "SRBSS"[(row + 3 * col) % 5] : argv[row + 1][col];
        }
    }
    if (grader_value("own_storage") != AS_IT_IS) {
        pass_through_read_board(grader_value("own_storage"));
    }
}

/*
 * A program may keep the board in a way of its own, such as column first, and keep to that everywhere. Its other
 * functions are then given boards that its readBoard has stored, so that only readBoard pays.
 */
static void propose_own_storage(long way)
{
    char *rows[] = {"", "SBR", "SSB", "RSS"};
    int is_usual = 1;

    grader_propose("own_storage=%d", AS_IT_IS);
    make_board(4, rows);
    if (pass_through_read_board(way) == size) {
        for (int row = 0; row < size; row++) {
            is_usual &= memcmp(board[row], rows[row + 1], (size_t)size) == 0;
        }
        if (!is_usual) {
            grader_propose("own_storage=%ld", way);
        }
    }
}

void storage_from_rows(void)
{
    propose_own_storage(FROM_ROWS);
}

void storage_from_size_and_rows(void)
{
    propose_own_storage(FROM_SIZE_AND_ROWS);
}

static void report_board(void)
{
    for (int row = 0; row < size && row < BOARD_SIZE; row++) {
        char squares[BOARD_SIZE + 1] = "";

        for (int col = 0; col < size && col < BOARD_SIZE; col++) {
            squares[col] = isgraph((unsigned char)board[row][col]) ? board[row][col] : '.';
        }
        grader_report("row %d is %s", row, squares);
    }
}

void read_board(int argc, char **argv)
{
    FILE *file = argc > 1 ? fopen(argv[1], "r") : NULL;

    if (file != NULL) {
        readBoard(file, &size, board);
        grader_report("readBoard gives size %d", size);
        report_board();
    }
}

void show_board(int argc, char **argv)
{
    make_board(argc, argv);
    printBoard(size, (const char(*)[BOARD_SIZE])board, 0);
}

void hide_board(int argc, char **argv)
{
    char before[sizeof padded];

    make_board(argc, argv);
    memcpy(before, padded, sizeof padded);
    printBoard(size, (const char(*)[BOARD_SIZE])board, 1);
    if (memcmp(before, padded, sizeof padded) != 0) {
        grader_report("printBoard changed the board");
    }
}

void valid_squares(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        int row, col;

        if (sscanf(argv[i], "%d %d %d", &row, &col, &size) == 3) {
            const char *answer = isValidSquare(row, col, size) ? "true" : "false";

            grader_report("isValidSquare(%d, %d, %d) is %s", row, col, size, answer);
        }
    }
}

void play(int argc, char **argv)
{
    make_board(argc, argv);
    grader_report("playGame returned %d", playGame(size, board));
}

/* The arguments are a size, then squares. Each is cleared by itself on a board of B's. */
void clear_squares(int argc, char **argv)
{
    size = argc > 1 ? atoi(argv[1]) : 0;
    for (int i = 2; i < argc; i++) {
        char changed[400] = "";
        int row, col;

        if (sscanf(argv[i], "%d %d", &row, &col) != 2) {
            continue;
        }
        memset(padded, 'B', sizeof padded);
        board[row][col] = 'C';
        modifyBoard(&row, &col, board);
        for (int r = -MARGIN; r < BOARD_SIZE + MARGIN; r++) {
            for (int c = 0; c < BOARD_SIZE; c++) {
                int outside_array = r < 0 || r >= BOARD_SIZE;
                /* Next to a small board it cannot know where to stop, but a write that wrapped round is wrong. */
                int just_outside = (r == size && c <= size) || (c == size && r <= size);
                size_t used = strlen(changed);

                if (board[r][c] != 'B' && (outside_array || !just_outside)) {
                    snprintf(changed + used, sizeof changed - used, " %c(%d,%d)", board[r][c], r, c);
                }
            }
        }
        grader_report("modifyBoard(%s) leaves%s", argv[i], changed);
    }
}

void clear_in_game(int argc, char **argv)
{
    int around = 0;

    make_board(argc, argv);
    grader_until_input_ends(playGame(size, board));
    for (int row = 0; row < size; row++) {
        for (int col = 0; col < size; col++) {
            around |= board[row][col] == 'S';
        }
    }
    grader_report("picking the C %s", around ? "made squares safe" : "made no square safe");
}
