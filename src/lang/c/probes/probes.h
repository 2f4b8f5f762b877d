/* This goes before the solution's first line, so it includes nothing. A null stream is the standard one. */

int probe_branch(int probe, int outcome);
void probe_division(int probe, long dividend, long divisor);
void probe_read(int site, const void *stream, const void *caller);
void probe_ask(int read_site, int print_site, const void *caller);
void probe_library_read(const void *stream, int is_piecemeal);
int probe_library_vprintf(const char *format, __builtin_va_list arguments);
int probe_draw(int drawn, long sides);
int probe_printf(int site, void *stream, const char *format, ...);
int probe_text(int site, int is_literal, const char *end, const char *text, void *stream);
int probe_char(int site, int is_literal, int character, void *stream);
