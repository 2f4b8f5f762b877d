#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct node { char id[40]; int qty; struct node *next; } Node;
Node *head;
int length;

Node **locate(char *id) {
    Node **p = &head;
    while (*p && strcmp((*p)->id, id)) p = &(*p)->next;
    return p;
}

int show(Node *p) {
    if (!p) return 0;
    printf("%-10s %4d\n", p->id, p->qty);
    return p->qty + show(p->next);
}

int main(void) {
    char w[40], id[40];
    int q;
    printf("Commands: add, take, list, quit\n> ");
    while (scanf("%39s", w) == 1 && strcmp(w, "quit")) {
        if (!strcmp(w, "add")) {
            scanf("%39s%d", id, &q);
            Node **p = locate(id);
            if (!*p && length < 5) {
                *p = calloc(1, sizeof(Node));
                strcpy((*p)->id, id);
                length++;
            }
            if (*p) printf("%s: %d in stock\n", id, (*p)->qty += q);
            else puts("Stock is full.");
        } else if (!strcmp(w, "take")) {
            scanf("%39s%d", id, &q);
            Node *p = *locate(id);
            if (!p) puts("No such item.");
            else if (p->qty < q) puts("Not enough in stock.");
            else printf("%s: %d in stock\n", id, p->qty -= q);
        } else if (!strcmp(w, "list")) printf("Total units: %d\n", show(head));
        else puts("Unknown command.");
        printf("> ");
    }
    puts("Goodbye.");
    while (head) {
        Node *n = head->next;
        free(head);
        head = n;
    }
    return 0;
}
