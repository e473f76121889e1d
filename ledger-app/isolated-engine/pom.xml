<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.memoryledger</groupId>
    <artifactId>memory-ledger</artifactId>
    <version>1.0.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>ledger-isolated-engine</artifactId>
  <description>The engine with its own database libraries, kept off an application's class path.</description>

  <dependencies>
    <dependency>
      <groupId>io.memoryledger</groupId>
      <artifactId>projections</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
    </dependency>
    <!-- It, and whatever only it needs, is packed into this jar. -->
    <dependency>
      <groupId>io.memoryledger</groupId>
      <artifactId>ledger-engine</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>pack-the-engine</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>provided</includeScope>
              <!-- Logging is the application's. -->
              <excludeArtifactIds>commons-logging</excludeArtifactIds>
              <outputDirectory>${project.build.outputDirectory}/io/memoryledger/isolated/lib</outputDirectory>
              <outputFile>${project.build.outputDirectory}/io/memoryledger/isolated/libraries.txt</outputFile>
              <prefix>lib</prefix>
              <fileSeparator>/</fileSeparator>
              <pathSeparator>,</pathSeparator>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
