import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A colony bot. Its answers go to System.out, so print anything else to System.err.
 *
 * <p>To do better: remember fruit and water, find paths around water, send each ant to another fruit, ambush carriers.
 */
public final class Bot {
    record Cell(int x, int y) {
        int squaredDistance(Cell other) {
            return (x - other.x) * (x - other.x) + (y - other.y) * (y - other.y);
        }
    }

    record Step(String direction, int dx, int dy) { }

    record Ant(int number, Cell cell, boolean carrying) { }

    record Board(int width, int height, List<Cell> nest) { }

    /** What the ants see in one round. */
    record View(int round, List<Ant> ants, List<Cell> fruit, Set<Cell> taken) { }

    static final List<Step> STEPS = List.of(
            new Step("N", 0, -1), new Step("NE", 1, -1), new Step("E", 1, 0), new Step("SE", 1, 1),
            new Step("S", 0, 1), new Step("SW", -1, 1), new Step("W", -1, 0), new Step("NW", -1, -1));

    private Board board;
    private View view;

    /** The strategy: carry fruit home, walk to fruit in sight, or else scout a place that changes now and then. */
    Cell goalOf(Ant ant) {
        List<Cell> places = ant.carrying ? board.nest : view.fruit;
        if (!places.isEmpty()) {
            return Collections.min(places, Comparator.comparingInt(ant.cell::squaredDistance));
        }
        int trip = ant.number + view.round / 12 * 3;
        return new Cell(trip * 7 % board.width, trip * 5 % board.height);
    }

    /** The order that takes an ant to the free cell nearest its goal; empty if there is none. */
    String step(Ant ant) {
        Cell goal = goalOf(ant);
        String order = "";
        Cell best = ant.cell;
        for (Step step : STEPS) {
            var cell = new Cell(ant.cell.x + step.dx, ant.cell.y + step.dy);
            boolean inside = cell.x >= 0 && cell.x < board.width && cell.y >= 0 && cell.y < board.height;
            boolean nearer = order.isEmpty() || cell.squaredDistance(goal) < best.squaredDistance(goal);
            if (inside && nearer && !view.taken.contains(cell)) {
                best = cell;
                order = " " + ant.number + ":" + step.direction;
            }
        }
        view.taken.add(best);
        return order;
    }

    void answer() {
        var line = new StringBuilder("MOVE");
        for (Ant ant : view.ants) {
            line.append(step(ant));
        }
        System.out.println(line);
        System.out.flush();
    }

    static Cell cell(String x, String y) {
        return new Cell(Integer.parseInt(x), Integer.parseInt(y));
    }

    void hear(String[] words) {
        switch (words[0]) {
            case "GAME" -> board = new Board(Integer.parseInt(words[3]), Integer.parseInt(words[4]), new ArrayList<>());
            case "NEST" -> board.nest.add(cell(words[1], words[2]));
            case "ROUND" -> view =
                    new View(Integer.parseInt(words[1]), new ArrayList<>(), new ArrayList<>(), new HashSet<>());
            case "ANT" -> {
                view.ants.add(new Ant(Integer.parseInt(words[1]), cell(words[2], words[3]), words[4].equals("1")));
                view.taken.add(cell(words[2], words[3]));
            }
            case "FRUIT" -> {
                view.fruit.add(cell(words[1], words[2]));
                view.taken.add(cell(words[1], words[2]));
            }
            case "WATER", "RIVAL", "RIVAL_NEST" -> view.taken.add(cell(words[1], words[2]));
            case "GO" -> answer();
            default -> { }
        }
    }

    public static void main(String[] args) throws IOException {
        var bot = new Bot();
        var input = new BufferedReader(new InputStreamReader(System.in));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            bot.hear(line.split(" "));
        }
    }
}
