/* For a build that has many edits behind switches. `edits/switched.rs` writes the calls. */

#include "runtime.h"

#include <stdlib.h>

/* As in `switched.rs`. */
enum { MOST_SITES = 4096, MOST_SWITCHED = 64 };

/* Gives the version of the site to run. Counting steps stops an endless loop at once, and alike on every machine. */
int grader_hook___version_at(int site, int prints)
{
    static struct {
        int site;
        int version;
    } switched[MOST_SWITCHED];
    static char has_run[MOST_SITES];
    static int count = -1, is_traced;
    static long long steps_left;

    if (count < 0) {
        char *pair;

        for (count = 0; count < MOST_SWITCHED && (pair = grader_field('x', count, NULL)) != NULL; count++) {
            switched[count].site = (int)strtol(pair, &pair, 10);
            switched[count].version = (int)strtol(pair, NULL, 10);
        }
        steps_left = grader_number('n');
        is_traced = grader_number('y') != 0;
    }
    if (--steps_left < 0) {
        grader_end("spun");
    }
    if (is_traced && (prints || !has_run[site])) {
        has_run[site] = 1;
        grader_propose("%d", site);
    }
    for (int i = 0; i < count; i++) {
        if (switched[i].site == site) {
            return switched[i].version;
        }
    }
    return 0;
}
