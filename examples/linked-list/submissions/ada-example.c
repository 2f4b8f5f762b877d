#include <stdlib.h>
#include "list.h"

static struct node *cons(int first, struct node *rest)
{
    struct node *cell = malloc(sizeof(struct node));
    *cell = (struct node){first, rest};
    return cell;
}

struct node *push(struct node *list, int x)
{
    return cons(x, list);
}

void append(struct node **list, int x)
{
    if (*list)
        append(&(*list)->next, x);
    else
        *list = cons(x, NULL);
}

int length(const struct node *list)
{
    return list ? 1 + length(list->next) : 0;
}

struct node *remove_value(struct node *list, int x)
{
    if (!list)
        return NULL;
    if (list->value == x) {
        struct node *rest = list->next;
        free(list);
        return rest;
    }
    list->next = remove_value(list->next, x);
    return list;
}

struct node *reverse(struct node *list)
{
    if (!list || !list->next)
        return list;
    struct node *front = reverse(list->next);
    list->next->next = list;
    list->next = NULL;
    return front;
}

void free_list(struct node *list)
{
    if (list) {
        free_list(list->next);
        free(list);
    }
}
