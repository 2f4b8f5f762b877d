#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct tree {
  int value;
  struct tree *left;
  struct tree *right;
} tree;

/* The node with the key, or the one that it would hang from. */
static const tree *nearest(const tree *top, int key)
{
  const tree *below = key < top->value ? top->left : top->right;
  if (key == top->value || below == NULL)
    return top;
  return nearest(below, key);
}

bool contains(const tree *top, int key)
{
  return top != NULL && nearest(top, key)->value == key;
}

tree *insert(tree *top, int key)
{
  if (contains(top, key))
    return top;
  tree *fresh = (tree *)calloc(1, sizeof(tree));
  fresh->value = key;
  if (top == NULL)
    return fresh;
  tree *parent = (tree *)nearest(top, key);
  if (key < parent->value)
    parent->left = fresh;
  else
    parent->right = fresh;
  return top;
}

static int deepest(const tree *top, int depth)
{
  if (top == NULL)
    return depth;
  int l = deepest(top->left, depth + 1), r = deepest(top->right, depth + 1);
  return l < r ? r : l;
}

int height(const tree *top)
{
  return deepest(top, 0);
}

void print_in_order(const tree *top)
{
  if (top == NULL)
    return;
  print_in_order(top->left);
  fprintf(stdout, "%d\n", top->value);
  print_in_order(top->right);
}

void destroy(tree *top)
{
  if (top == NULL)
    return;
  tree copy = *top;
  free(top);
  destroy(copy.left);
  destroy(copy.right);
}

int main(void)
{
  int keys[] = {5, 2, 8, 2, 9};
  tree *top = NULL;
  for (int k = 0; k < 5; k++)
    top = insert(top, keys[k]);
  print_in_order(top);
  printf("height %d, has 8: %d, has 7: %d\n", height(top), contains(top, 8), contains(top, 7));
  destroy(top);
  return 0;
}
