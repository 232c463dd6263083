import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** A dice bot. Its answers go to System.out, so print anything else to System.err. */
public final class Bot {
    /** The strategy. Try taking more risk when the opponent is close to winning. */
    static boolean shouldRoll(int saved, int unsaved, int theirs) {
        return unsaved < 17;
    }

    public static void main(String[] args) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in));
        int saved = 0;
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            String[] words = line.split(" ");
            switch (words[0]) {
                case "TURN" -> {
                    int mine = Integer.parseInt(words[1]);
                    if (shouldRoll(saved, mine - saved, Integer.parseInt(words[2]))) {
                        System.out.println("ROLL");
                    } else {
                        saved = mine;
                        System.out.println("SAVE");
                    }
                    System.out.flush();
                }
                case "WIN", "DEF" -> saved = 0;
                default -> { }
            }
        }
    }
}
