#include <stdio.h>
int main(void) {
    int n, time, best = 0, lap = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) {
        scanf("%d", &time);
        if (i == 1 || time <= best) {
            best = time;
            lap = i;
        }
    }
    printf("%d\n", lap);
}
