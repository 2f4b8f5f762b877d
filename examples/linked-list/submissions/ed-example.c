#include <stdlib.h>
#include "list.h"

struct node* push(struct node* head,int value){
    struct node* t=malloc(sizeof(*t));
    t->value=value; t->next=head;
    return t;
}

int length(const struct node* head){
    if(head==NULL) return 0;
    return length(head->next)+1;
}

void append(struct node** head,int value){
    struct node** slot=head;
    for(int k=length(*head);k>0;k--) slot=&(*slot)->next;
    *slot=push(*slot,value);
}

struct node* remove_value(struct node* head,int value){
    for(struct node** slot=&head;*slot;slot=&(*slot)->next){
        if((*slot)->value==value){
            *slot=(*slot)->next;
            break;
        }
    }
    return head;
}

struct node* onto(struct node* todo,struct node* done){
    if(todo==NULL) return done;
    struct node* t=todo->next;
    todo->next=done;
    return onto(t,todo);
}

struct node* reverse(struct node* head){
    return onto(head,NULL);
}

void free_list(struct node* head){
    for(struct node* t;head;head=t){
        t=head->next;
        free(head);
    }
}
