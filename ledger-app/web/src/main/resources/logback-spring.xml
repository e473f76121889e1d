<configuration>
  <!-- One JSON object a line, on standard error: standard output belongs to each command's own answer. -->
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder class="org.springframework.boot.logging.logback.StructuredLogEncoder">
      <format>ecs</format>
      <charset>UTF-8</charset>
    </encoder>
  </appender>

  <logger name="io.memoryledger" level="${LEDGER_LOG_LEVEL:-INFO}"/>

  <!-- These quote requests, and so users' text. Each failure among them is also a reply to its caller. -->
  <logger name="org.springframework.web.servlet.PageNotFound" level="OFF"/>
  <logger name="org.springframework.web.servlet.mvc.support" level="OFF"/>
  <logger name="org.springframework.web.servlet.resource" level="OFF"/>
  <logger name="org.apache.catalina.core.ContainerBase" level="OFF"/>
  <logger name="org.thymeleaf" level="OFF"/>
  <logger name="org.springframework.ai.mcp" level="OFF"/>
  <logger name="io.modelcontextprotocol" level="OFF"/>

  <!-- It quotes a malformed URL, password and all. -->
  <logger name="org.postgresql" level="OFF"/>

  <!-- A start that fails is explained in one line by the command. -->
  <logger name="org.springframework.boot.SpringApplication" level="OFF"/>
  <logger name="org.springframework.boot.diagnostics" level="OFF"/>
  <logger name="org.springframework.boot.web.server.servlet.context" level="ERROR"/>

  <!-- These warn on every start: of an H2 that is newer than Flyway, and that the API's description is public. -->
  <logger name="org.flywaydb" level="ERROR"/>
  <logger name="org.springdoc.core.events" level="ERROR"/>

  <!-- The tokenizer warns that it found no GPU, which the bundled model never uses. -->
  <logger name="ai.djl.util.cuda" level="ERROR"/>

  <!-- It takes the node's threads, which outlive the doors, for leaks. -->
  <logger name="org.apache.catalina.loader" level="ERROR"/>

  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
