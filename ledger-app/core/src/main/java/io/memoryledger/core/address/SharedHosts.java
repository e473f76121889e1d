package io.memoryledger.core.address;

import java.util.Set;

/** So many people use these hosts that the bare name is no sign of an attack. A page, mailbox or subdomain there can be. */
public final class SharedHosts {
    private static final Set<String> NAMES = Set.of("""
        amazon.com amazonaws.com apple.com arxiv.org azurewebsites.net bing.com bitbucket.org blogspot.com
        cloudfront.net discord.com discord.gg docs.google.com drive.google.com dropbox.com en.wikipedia.org
        facebook.com gist.github.com github.com github.io githubusercontent.com gitlab.com gmail.com google.com
        googleapis.com hotmail.com icloud.com instagram.com linkedin.com live.com localhost maps.google.com
        medium.com meet.google.com microsoft.com notion.so npmjs.com office.com outlook.com paypal.com proton.me
        pypi.org qq.com raw.githubusercontent.com reddit.com schema.org sharepoint.com slack.com stackoverflow.com
        substack.com t.me teams.microsoft.com tiktok.com twitter.com w3.org wa.me wikipedia.org wordpress.com x.com
        yahoo.com youtu.be youtube.com zoom.us 127.0.0.1""".split("\\s+"));

    private SharedHosts() {}

    public static boolean include(String host) {
        return NAMES.contains(host.startsWith("www.") ? host.substring("www.".length()) : host);
    }
}
