#include <stdlib.h>
#include "list.h"

void append(struct node **head, int value)
{
    if (*head != NULL) {
        append(&(*head)->next, value);
        return;
    }
    *head = calloc(1, sizeof **head);
    (*head)->value = value;
}

struct node *push(struct node *head, int value)
{
    append(&head, value);
    return head;
}

int length(const struct node *head)
{
    int links = 0;
    if (head == NULL)
        return 0;
    while ((head = head->next) != NULL)
        links++;
    return links + 1;
}

struct node *remove_value(struct node *head, int value)
{
    if (head == NULL)
        return head;
    struct node *others = head->next;
    if (head->value != value) {
        head->next = remove_value(others, value);
        return head;
    }
    free(head);
    return others;
}

struct node *reverse(struct node *head)
{
    if (head == NULL)
        return head;
    struct node *before = NULL, *after = head->next;
    for (; after != NULL; after = after->next) {
        head->next = before;
        before = head;
        head = after;
    }
    head->next = before;
    return head;
}

void free_list(struct node *head)
{
    if (head == NULL)
        return;
    struct node *others = head->next;
    free(head);
    free_list(others);
}
