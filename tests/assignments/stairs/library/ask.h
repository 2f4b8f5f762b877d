/* The course's functions for asking questions. Each asks again until it gets an answer of the right kind. */

typedef char *string;

string ask_string(const char *format, ...);
int ask_int(const char *format, ...);
