package org.club;

import java.util.Scanner;

public final class Player {
    public static void main(String[] args) {
        for (var input = new Scanner(System.in); input.hasNextLine();) {
            if (input.nextLine().startsWith("TURN")) {
                System.out.println(Strategy.answer());
            }
        }
    }
}
