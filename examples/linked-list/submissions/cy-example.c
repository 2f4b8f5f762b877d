#include <stdlib.h>
#include "list.h"

typedef struct node Node;

Node *push(Node *start, int number)
{
  Node *fresh = (Node *)malloc(sizeof(Node));
  fresh->value = number;
  fresh->next = start;
  return fresh;
}

void append(Node **start, int number)
{
  Node *tail = *start;
  while (tail && tail->next)
    tail = tail->next;
  if (tail)
    tail->next = push(NULL, number);
  else
    *start = push(NULL, number);
}

int length(const Node *start)
{
  int size = 0;
  for (const Node *it = start; it; it = it->next)
    size += 1;
  return size;
}

Node *remove_value(Node *start, int number)
{
  Node *behind = NULL;
  for (Node *it = start; it; behind = it, it = it->next) {
    if (it->value != number)
      continue;
    if (behind)
      behind->next = it->next;
    else
      start = it->next;
    free(it);
    break;
  }
  return start;
}

Node *reverse(Node *start)
{
  Node *oldFirst = start;
  while (oldFirst && oldFirst->next) {
    Node *moved = oldFirst->next;
    oldFirst->next = moved->next;
    moved->next = start;
    start = moved;
  }
  return start;
}

void free_list(Node *start)
{
  while (start)
    start = start->next;
}
