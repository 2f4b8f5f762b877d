#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct branch
{
    int value;
    struct branch *left;  // smaller values
    struct branch *right; // larger values
} tree;

tree *insert(tree *root, int value)
{
    tree *parent = NULL;
    for (tree *walker = root; walker != NULL; walker = value > walker->value ? walker->right : walker->left)
    {
        if (walker->value == value)
        {
            return root;
        }
        parent = walker;
    }
    tree *child = calloc(1, sizeof *child);
    child->value = value;
    if (parent == NULL)
    {
        return child;
    }
    *(value > parent->value ? &parent->right : &parent->left) = child;
    return root;
}

bool contains(const tree *root, int value)
{
    bool is_found = false;
    while (root != NULL && !is_found)
    {
        is_found = root->value == value;
        root = value > root->value ? root->right : root->left;
    }
    return is_found;
}

// Is there any node this many steps down?
static bool has_level(const tree *root, int level)
{
    return root != NULL && (level == 0 || has_level(root->left, level - 1) || has_level(root->right, level - 1));
}

int height(const tree *root)
{
    int levels = 0;
    while (has_level(root, levels))
    {
        levels++;
    }
    return levels;
}

void print_in_order(const tree *root)
{
    if (root != NULL)
    {
        print_in_order(root->left);
        printf("%i\n", root->value);
        print_in_order(root->right);
    }
}

void destroy(tree *root)
{
    if (root != NULL)
    {
        tree *smaller = root->left, *larger = root->right;
        free(root);
        destroy(smaller);
        destroy(larger);
    }
}
