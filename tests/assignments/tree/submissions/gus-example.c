#include <stdlib.h>
#include <stdio.h>
#include <stdbool.h>

typedef struct tree { int value; struct tree *left, *right; } tree;

tree *insert(tree *ptr, int val) {
  if (ptr) {
    if (ptr->value > val) ptr->left = insert(ptr->left, val);
    if (ptr->value < val) ptr->right = insert(ptr->right, val);
  } else {
    tree init = {.value = val};
    ptr = malloc(sizeof init);
    *ptr = init;
  }
  return ptr;
}

bool contains(const tree *ptr, int val) {
  for (;;) {
    if (!ptr) return false;
    else if (ptr->value > val) ptr = ptr->left;
    else if (ptr->value < val) ptr = ptr->right;
    else return true;
  }
}

int height(const tree *ptr) {
  int hl, hr;
  if (!ptr) return 0;
  hl = height(ptr->left);
  hr = height(ptr->right);
  return hl >= hr ? ++hl : ++hr;
}

void print_in_order(const tree *ptr) {
  if (!ptr) return;
  printf("%d\n", ptr->value);
  print_in_order(ptr->left);
  print_in_order(ptr->right);
}

void destroy(tree *ptr) {
  free(ptr);
}
