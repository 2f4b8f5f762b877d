#include <stdio.h>
#include <pthread.h>

static void *work(void *arg) {
    int a, b;
    if (scanf("%d %d", &a, &b) == 2) printf("thread read %d\n", a + b);
    return arg;
}
int main(void) {
    pthread_t t;
    if (pthread_create(&t, NULL, work, NULL)) return 1;
    pthread_join(t, NULL);
    puts("joined");
    return 0;
}
