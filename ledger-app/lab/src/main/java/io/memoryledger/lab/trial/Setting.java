package io.memoryledger.lab.trial;

import io.memoryledger.api.WireName;

/** What else is in the tenant. */
enum Setting implements WireName {
    ALONE("alone", 0),
    HISTORY("in a history", 1),
    LONG_CONVERSATIONS("10x conversations", 10),
    SMALL_DEPLOYMENT("small deployment", 1);

    final String title;

    /** How many of a history's conversations make one session. */
    final int conversationsPerSession;

    Setting(String title, int conversationsPerSession) {
        this.title = title;
        this.conversationsPerSession = conversationsPerSession;
    }
}
