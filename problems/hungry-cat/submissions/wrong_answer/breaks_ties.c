// Wrong: on a tie the cat takes the first of the fullest houses and lives on.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int v[18], rounds = 0;
    for (int i = 0; i < 18; i++) scanf("%d", &v[i]);
    for (int cat = 4 * v[16] + v[17];; rounds++) {
        int most = 0, fullest = 0;
        for (int i = 0; i < 16; i++)
            if (i != cat && abs(i / 4 - cat / 4) < 2 && abs(i % 4 - cat % 4) < 2 && v[i] > most)
                most = v[i], fullest = i;
        if (most == 0) break;
        v[cat = fullest]--;
    }
    printf("%d\n", rounds);
}
