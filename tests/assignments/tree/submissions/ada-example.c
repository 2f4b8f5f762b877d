#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct tree tree;
struct tree { int value; tree *left, *right; };

static int max(int a, int b)
{
    return a > b ? a : b;
}

tree *insert(tree *t, int x)
{
    tree **slot = &t;
    while (*slot) {
        if ((*slot)->value == x)
            return t;
        slot = x < (*slot)->value ? &(*slot)->left : &(*slot)->right;
    }
    *slot = malloc(sizeof(tree));
    **slot = (tree){x, NULL, NULL};
    return t;
}

bool contains(const tree *t, int x)
{
    return t && (t->value == x || contains(x < t->value ? t->left : t->right, x));
}

int height(const tree *t)
{
    return t ? max(height(t->left), height(t->right)) + 1 : 0;
}

void print_in_order(const tree *t)
{
    for (; t; t = t->right) {
        print_in_order(t->left);
        printf("%d\n", t->value);
    }
}

void destroy(tree *t)
{
    while (t) {
        tree *rest = t->right;
        destroy(t->left);
        free(t);
        t = rest;
    }
}
