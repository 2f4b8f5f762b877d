// Tree lab, Bo Example
#include <stdio.h>
#include <stdlib.h>
#include <stdbool.h>

typedef struct tree {
    int value;
    struct tree *left, *right;
} tree;

tree *insert(tree *n, int v) {
    if (!n) {
        n = calloc(1, sizeof(tree));
        n->value = v;
    }
    else if (v < n->value) n->left = insert(n->left, v);
    else n->right = insert(n->right, v);
    return n;
}

bool contains(const tree *n, int v) {
    if (!n) return false;
    if (v < n->value) return contains(n->left, v);
    if (v > n->value) return contains(n->right, v);
    return true;
}

int height(const tree *n) {
    if (!n) return 0;
    int a = height(n->left) + 1;
    int b = height(n->right) + 1;
    if (a > b) return a;
    return b;
}

void print_in_order(const tree *n) {
    if (!n) return;
    print_in_order(n->left);
    printf("%d\n", n->value);
    print_in_order(n->right);
}

void destroy(tree *n) {
    if (!n) return;
    destroy(n->right);
    destroy(n->left);
    free(n);
}
