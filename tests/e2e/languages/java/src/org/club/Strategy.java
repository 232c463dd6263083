package org.club;

import java.security.SecureRandom;

final class Strategy {
    /** SecureRandom fails unless the sandbox shows Java's security settings. */
    static String answer() {
        return new SecureRandom().nextInt(10) > 0 ? "ROLL" : "SAVE";
    }
}
