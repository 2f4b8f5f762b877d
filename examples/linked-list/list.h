#ifndef LIST_H
#define LIST_H

/* The empty list is NULL. */
struct node {
    int value;
    struct node *next;
};

struct node *push(struct node *head, int value);
void append(struct node **head, int value);
int length(const struct node *head);
struct node *remove_value(struct node *head, int value);
struct node *reverse(struct node *head);
void free_list(struct node *head);

#endif
