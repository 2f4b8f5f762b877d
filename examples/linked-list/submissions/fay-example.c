#include <stdio.h>
#include <stdlib.h>

#include "list.h"

// Takes the first node off a list
static struct node *detach(struct node **list)
{
    struct node *first = *list;
    *list = first->next;
    return first;
}

struct node *push(struct node *head, int value)
{
    struct node *item = malloc(sizeof(struct node));
    if (item == NULL)
    {
        fprintf(stderr, "Out of memory\n");
        exit(EXIT_FAILURE);
    }
    item->next = head;
    item->value = value;
    return item;
}

void append(struct node **head, int value)
{
    struct node **end;
    for (end = head; *end != NULL; end = &(*end)->next)
    {
    }
    *end = push(NULL, value);
}

int length(const struct node *head)
{
    return head == NULL ? 0 : length(head->next) + 1;
}

struct node *remove_value(struct node *head, int value)
{
    if (head != NULL && head->value == value)
    {
        free(detach(&head));
    }
    else if (head != NULL)
    {
        head->next = remove_value(head->next, value);
    }
    return head;
}

struct node *reverse(struct node *head)
{
    struct node *pile = NULL;
    while (head != NULL)
    {
        struct node *item = detach(&head);
        item->next = pile;
        pile = item;
    }
    return pile;
}

void free_list(struct node *head)
{
    while (head != NULL)
    {
        free(detach(&head));
    }
}

int main(void)
{
    struct node *numbers = push(NULL, 2);
    append(&numbers, 3);
    numbers = reverse(remove_value(push(numbers, 1), 2));
    printf("length %d (want 2), first %d (want 3)\n", length(numbers), numbers->value);
    free_list(numbers);
    return 0;
}
