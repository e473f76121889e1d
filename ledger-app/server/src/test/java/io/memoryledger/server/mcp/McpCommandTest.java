package io.memoryledger.server.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.api.Json;
import io.memoryledger.server.Main;
import io.memoryledger.server.cli.ChildJvm;
import io.memoryledger.server.serve.ServerProcess;
import io.memoryledger.web.http.Http;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class McpCommandTest {
    @TempDir
    Path folder;

    @Test
    void itStartsTheLocalServerAnswersAllOfItsInputAndStopsTheServerAgain() throws Exception {
        int port;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Files.writeString(folder.resolve("in"), Http.json("""
                \uFEFF{'jsonrpc':'2.0','id':1,'method':'initialize','params':{'protocolVersion':'2025-06-18','capabilities':{},'clientInfo':{'name':'t','version':'1'}}}\r
                {'jsonrpc':'2.0','method':'notifications/initialized'}

                not JSON
                {'jsonrpc':'2.0','id':2,'method':'tools/call','params':{'name':'remember','arguments':{'text':'likes tea'}}}"""));
        List<String> jvm = new ArrayList<>(ServerProcess.QUICK_JVM);
        jvm.add("-Xlog:class+load:file=classes");
        var command = new ProcessBuilder(ChildJvm.commandLine(jvm, "mcp", "--port", String.valueOf(port)))
                .directory(folder.toFile())
                .redirectInput(folder.resolve("in").toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile());
        command.environment().keySet().removeAll(Set.of("LEDGER_URL", "LEDGER_KEY"));
        command.environment().put("JAVA_TOOL_OPTIONS", String.join(" ", ServerProcess.QUICK_JVM));
        Process mcp = command.start();
        try {
            assertThat(mcp.waitFor(5, TimeUnit.MINUTES)).isTrue();
        } finally {
            mcp.destroy();
        }

        assertThat(mcp.exitValue()).as(Files.readString(folder.resolve("err"))).isZero();
        List<JsonNode> replies = Files.readAllLines(folder.resolve("out")).stream()
                .map(Json.STRICT::readTree)
                .toList();
        assertThat(replies).hasSize(3);
        assertThat(replies.get(0).at("/result/serverInfo/name").asString()).isEqualTo("memory-ledger");
        assertThat(replies.get(1).at("/error/code").asInt()).isEqualTo(-32700);
        assertThat(replies.get(2).at("/result/structuredContent/subject").asString())
                .isEqualTo("me");
        assertThat(Files.readString(folder.resolve("classes"))
                        .lines()
                        .filter(line -> line.matches(".* org.springframework.(beans|context|boot.SpringApplication).*"))
                        .limit(3))
                .isEmpty();
        assertThat(Files.getPosixFilePermissions(folder.resolve("ledger-data")))
                .allMatch(permission -> permission.name().startsWith("OWNER"));
        assertThatThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), port).close())
                .isInstanceOf(ConnectException.class);
    }

    @Test
    void theLocalKeyIsNotSentToAnotherMachine() throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("keys")).resolve("agent.key"), "key.secret");
        var err = new StringWriter();

        int status = Main.run(
                new PrintWriter(err),
                new PrintWriter(err),
                "mcp",
                "--url",
                "https://ledger.invalid",
                "--data",
                folder.toString());

        assertThat(status).isEqualTo(2);
        assertThat(err.toString()).contains("No key");
    }
}
