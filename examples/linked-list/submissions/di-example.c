#include <stdlib.h>
#include "list.h"

struct node *makeNode(int value)
{
	struct node *newNode = malloc(sizeof(struct node));
	newNode->value = value;
	newNode->next = NULL;
	return newNode;
}

struct node *push(struct node *head, int value)
{
	struct node *newHead = makeNode(value);
	newHead->next = head;
	return newHead;
}

void append(struct node **head, int value)
{
	if (*head == NULL)
	{
		*head = makeNode(value);
		return;
	}
	struct node *current = *head;
	while (current->next != NULL) current = current->next;
	current->next = makeNode(value);
}

int length(const struct node *head)
{
	int howMany = 0;
	while (head != NULL)
	{
		howMany = howMany + 1;
		head = head->next;
	}
	return howMany;
}

struct node *remove_value(struct node *head, int value)
{
	struct node *previous = NULL;
	struct node *current = head;
	while (current != NULL && current->value != value)
	{
		previous = current;
		current = current->next;
	}
	if (current == NULL) return head;
	if (previous == NULL) head = current->next;
	else previous->next = current->next;
	free(current);
	return head;
}

struct node *reverse(struct node *head)
{
	struct node *previous = NULL;
	struct node *current = head;
	while (current != NULL)
	{
		struct node *following = current->next;
		current->next = previous;
		previous = current;
		current = following;
	}
	return previous;
}

void free_list(struct node *head)
{
	for (struct node *current = head; current != NULL; current = current->next) free(current);
}
