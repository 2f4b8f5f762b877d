/* Ivy Example: linked lists */
#include <stdlib.h>
#include "list.h"

typedef struct node *link;

link push(link first, int data) {
    link box = malloc(sizeof(link));
    box->value = data;
    box->next = first;
    return box;
}

static link with_last(link first, int data) {
    if (!first) { return push(NULL, data); }
    first->next = with_last(first->next, data);
    return first;
}

void append(link *first, int data) {
    *first = with_last(*first, data);
}

int length(const struct node *first) {
    int boxes = 0;
    while (first) { first = first->next; boxes++; }
    return boxes;
}

link remove_value(link first, int data) {
    link *arrow = &first;
    while (*arrow) {
        link box = *arrow;
        if (box->value == data) {
            *arrow = box->next;
            free(box);
            return first;
        }
        arrow = &box->next;
    }
    return first;
}

link reverse(link first) {
    link turned = NULL;
    for (int left = length(first); left > 0; left--) {
        link box = first;
        first = first->next;
        box->next = turned;
        turned = box;
    }
    return turned;
}

void free_list(link first) {
    if (first && first->next) { free_list(first->next); }
    free(first);
}
