// Grows the set of positions that doom a lone elf until it stops growing.
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Scanner;
import java.util.stream.IntStream;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        List<BitSet> around = new ArrayList<>();
        List<BitSet> doomed = new ArrayList<>(); // by Santa's node, the elf to move
        for (int m = in.nextInt(); m > 0; m--) {
            int u = in.nextInt(), v = in.nextInt();
            while (around.size() <= Math.max(u, v)) {
                around.add(new BitSet());
                doomed.add(new BitSet());
            }
            around.get(u).set(v);
            around.get(v).set(u);
        }
        int n = around.size();
        for (boolean grew = true; grew; ) {
            grew = false;
            for (int santa = 0; santa < n; santa++) {
                BitSet safe = new BitSet();
                safe.set(0, n);
                safe.clear(santa);
                safe.andNot(around.get(santa));
                around.get(santa).stream().forEach(to -> safe.andNot(doomed.get(to)));
                for (int elf = 0; elf < n; elf++) {
                    if (!doomed.get(santa).get(elf) && !around.get(elf).intersects(safe)) {
                        doomed.get(santa).set(elf);
                        grew = true;
                    }
                }
            }
        }
        int[] elves = IntStream.range(0, in.nextInt()).map(i -> in.nextInt()).toArray();
        BitSet caught = doomed.get(in.nextInt());
        System.out.println(IntStream.of(elves).anyMatch(caught::get) ? elves.length : 0);
    }
}
