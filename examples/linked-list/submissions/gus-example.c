#include <stdlib.h>
#include "list.h"

struct node *push(struct node *lst, int val) {
  struct node init = {.value = val, .next = lst};
  struct node *ptr = malloc(sizeof init);
  *ptr = init;
  return ptr;
}

void append(struct node **lst, int val) {
  struct node *ptr = *lst, *added = push(NULL, val);
  if (!ptr) *lst = added;
  else {
    for (; ptr->next; ptr = ptr->next) {}
    ptr->next = added;
  }
}

int length(const struct node *lst) {
  int len = 1;
  while (lst->next) {
    lst = lst->next;
    ++len;
  }
  return len;
}

struct node *remove_value(struct node *lst, int val) {
  struct node *ptr = lst, *victim = NULL;
  if (lst && lst->value == val) {
    victim = lst;
    lst = lst->next;
  }
  for (; ptr && ptr->next && !victim; ptr = ptr->next)
    if (ptr->value == val) {
      victim = ptr->next;
      ptr->next = victim->next;
    }
  free(victim);
  return lst;
}

struct node *reverse(struct node *lst) {
  struct node *out = NULL, *tmp;
  while ((tmp = lst)) {
    lst = tmp->next;
    tmp->next = out;
    out = tmp;
  }
  return out;
}

void free_list(struct node *lst) {
  struct node *tmp;
  while ((tmp = lst)) {
    lst = tmp->next;
    free(tmp);
  }
}
