// List lab, Bo Example
#include "list.h"
#include <stdlib.h>

struct node *push(struct node *h, int v) {
    struct node *n = calloc(1, sizeof(struct node));
    n->next = h;
    n->value = v;
    return n;
}

void append(struct node **h, int v) {
    // the back is the front of the reversed list
    *h = reverse(push(reverse(*h), v));
}

int length(const struct node *h) {
    int n;
    for (n = 0; h; n++) h = h->next;
    return n;
}

struct node *remove_value(struct node *h, int v) {
    struct node dummy = {0, h};
    for (struct node *p = &dummy; p->next; p = p->next) {
        struct node *q = p->next;
        if (q->value == v) {
            p->next = q->next;
            free(q);
            break;
        }
    }
    return dummy.next;
}

struct node *reverse(struct node *h) {
    struct node *a = NULL, *b, *c;
    for (b = h; b; a = b, b = c) {
        c = b->next;
        b->next = a;
    }
    return a;
}

void free_list(struct node *h) {
    while (h) h = remove_value(h, h->value);
}
