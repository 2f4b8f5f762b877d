/* A singly linked list of integers. */

#include <stdlib.h>

#include "list.h"

struct node *push(struct node *head, int value)
{
    struct node *node = malloc(sizeof *node);
    if (node == NULL) {
        exit(1);
    }
    node->value = value;
    node->next = head;
    return node;
}

void append(struct node **head, int value)
{
    while (*head != NULL) {
        head = &(*head)->next;
    }
    *head = push(NULL, value);
}

int length(const struct node *head)
{
    int count = 0;
    for (; head != NULL; head = head->next) {
        count++;
    }
    return count;
}

struct node *remove_value(struct node *head, int value)
{
    struct node **link = &head;
    while (*link != NULL && (*link)->value != value) {
        link = &(*link)->next;
    }
    if (*link != NULL) {
        struct node *found = *link;
        *link = found->next;
        free(found);
    }
    return head;
}

struct node *reverse(struct node *head)
{
    struct node *reversed = NULL;
    while (head != NULL) {
        struct node *next = head->next;
        head->next = reversed;
        reversed = head;
        head = next;
    }
    return reversed;
}

void free_list(struct node *head)
{
    while (head != NULL) {
        struct node *next = head->next;
        free(head);
        head = next;
    }
}
