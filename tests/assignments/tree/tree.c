/* A binary search tree of integers. The empty tree is NULL. */

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct tree {
    int value;
    struct tree *left;
    struct tree *right;
} tree;

static tree *new_leaf(int value)
{
    tree *leaf = malloc(sizeof *leaf);
    if (leaf == NULL) {
        exit(1);
    }
    leaf->value = value;
    leaf->left = NULL;
    leaf->right = NULL;
    return leaf;
}

tree *insert(tree *root, int value)
{
    if (root == NULL) {
        return new_leaf(value);
    }
    if (value < root->value) {
        root->left = insert(root->left, value);
    } else if (value > root->value) {
        root->right = insert(root->right, value);
    }
    return root;
}

bool contains(const tree *root, int value)
{
    while (root != NULL && root->value != value) {
        root = value < root->value ? root->left : root->right;
    }
    return root != NULL;
}

int height(const tree *root)
{
    if (root == NULL) {
        return 0;
    }
    int left = height(root->left), right = height(root->right);
    return 1 + (left > right ? left : right);
}

void print_in_order(const tree *root)
{
    if (root != NULL) {
        print_in_order(root->left);
        printf("%d\n", root->value);
        print_in_order(root->right);
    }
}

void destroy(tree *root)
{
    if (root != NULL) {
        destroy(root->left);
        destroy(root->right);
        free(root);
    }
}
