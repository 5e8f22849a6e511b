// Wrong: in a flat array, the end of one row touches the start of the next.
#include <stdio.h>

const int offsets[] = {-5, -4, -3, -1, 1, 3, 4, 5};
int mice[16];

int play(int cat) {
    int houses[6] = {0}, where[6] = {0}, most = 5;
    for (int i = 0; i < 8; i++) {
        int to = cat + offsets[i];
        if (to >= 0 && to < 16) houses[mice[to]]++, where[mice[to]] = to;
    }
    while (!houses[most]) most--;
    if (houses[most] > 1) return 0;
    mice[where[most]]--;
    return 1 + play(where[most]);
}

int main(void) {
    int r, c;
    for (int i = 0; i < 16; i++) scanf("%d", &mice[i]);
    scanf("%d %d", &r, &c);
    printf("%d\n", play(4 * r + c));
}
