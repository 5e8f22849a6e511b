#include <stdio.h>
int w[1000];
int main(void) {
    int n, k, pairs = 0;
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) {
        scanf("%d", &w[i]);
        for (int j = 0; j < i; j++) pairs += w[i] + w[j] <= k;
    }
    printf("%d\n", pairs);
}
