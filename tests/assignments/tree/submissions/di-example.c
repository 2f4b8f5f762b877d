#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct tree
{
	int value;
	struct tree *left;
	struct tree *right;
} tree;

static tree *makeNode(int value)
{
	tree *newNode = malloc(sizeof(tree));
	newNode->value = value;
	newNode->left = newNode->right = NULL;
	return newNode;
}

tree *insert(tree *root, int value)
{
	if (root == NULL) return makeNode(value);
	tree *current = root;
	while (current->value != value)
	{
		if (value < current->value)
		{
			if (current->left == NULL) current->left = makeNode(value);
			current = current->left;
		}
		else
		{
			if (current->right == NULL) current->right = makeNode(value);
			current = current->right;
		}
	}
	return root;
}

bool contains(const tree *root, int value)
{
	const tree *current = root;
	while (current != NULL)
	{
		if (current->value == value) return true;
		if (current->value > value) current = current->left;
		else current = current->right;
	}
	return false;
}

int height(const tree *root)
{
	if (root == NULL) return 0;
	int leftHeight = height(root->left);
	int rightHeight = height(root->right);
	return leftHeight + rightHeight + 1;
}

void print_in_order(const tree *root)
{
	if (root == NULL) return;
	if (root->left != NULL) print_in_order(root->left);
	printf("%d\n", root->value);
	if (root->right != NULL) print_in_order(root->right);
}

void destroy(tree *root)
{
	if (root == NULL) return;
	if (root->left != NULL) destroy(root->left);
	if (root->right != NULL) destroy(root->right);
	free(root);
}
