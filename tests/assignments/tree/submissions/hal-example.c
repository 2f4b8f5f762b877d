#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct tree {
    int value;
    struct tree *left;
    struct tree *right;
} tree;

static bool is_empty(const tree *node)
{
    return node == NULL;
}

tree *insert(tree *node, int number)
{
    if (is_empty(node)) {
        node = calloc(1, sizeof(struct tree));
        node->value = number;
    } else if (number != node->value) {
        tree **side = number < node->value ? &node->left : &node->right;
        *side = insert(*side, number);
    }
    return node;
}

bool contains(const tree *node, int number)
{
    if (node->value == number)
        return true;
    if (is_empty(node))
        return false;
    return number < node->value ? contains(node->left, number) : contains(node->right, number);
}

static void measure(const tree *node, int level, int *lowest)
{
    if (is_empty(node))
        return;
    if (level > *lowest)
        *lowest = level;
    measure(node->left, level + 1, lowest);
    measure(node->right, level + 1, lowest);
}

int height(const tree *node)
{
    int lowest = 0;
    measure(node, 1, &lowest);
    return lowest;
}

void print_in_order(const tree *node)
{
    while (!is_empty(node)) {
        print_in_order(node->left);
        printf("%d\n", node->value);
        node = node->right;
    }
}

void destroy(tree *node)
{
    if (!is_empty(node)) {
        destroy(node->left);
        destroy(node->right);
    }
    free(node);
}
