<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.memoryledger</groupId>
  <artifactId>ledger-container</artifactId>
  <version>1.0.0</version>
  <description>The container image. Run ./build in this folder, which first lays out the files.</description>

  <properties>
    <image.name>memory-ledger</image.name>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>com.google.cloud.tools</groupId>
        <artifactId>jib-maven-plugin</artifactId>
        <version>3.5.2</version>
        <configuration>
          <from>
            <image>scratch</image>
            <platforms>
              <platform>
                <os>linux</os>
                <architecture>${image.architecture}</architecture>
              </platform>
            </platforms>
          </from>
          <to>
            <image>${image.name}</image>
          </to>
          <container>
            <user>10001:10001</user>
            <workingDirectory>/data</workingDirectory>
            <entrypoint>
              <arg>/opt/java/bin/java</arg>
              <!-- The JVM's own warnings would otherwise break JSON on standard output. -->
              <arg>-Xlog:disable</arg>
              <arg>-Xlog:all=warning:stderr</arg>
              <arg>-jar</arg>
              <arg>/app/ledger.jar</arg>
            </entrypoint>
            <args>
              <arg>serve</arg>
              <arg>--host=0.0.0.0</arg>
            </args>
            <environment>
              <LC_ALL>C.UTF-8</LC_ALL>
              <PATH>/opt/java/bin</PATH>
            </environment>
            <ports>
              <port>8420</port>
            </ports>
            <volumes>
              <volume>/data</volume>
            </volumes>
          </container>
          <extraDirectories>
            <paths>
              <path>target/runtime</path>
              <path>target/program</path>
            </paths>
            <!-- Jib takes no permissions from the files. -->
            <permissions>
              <permission>
                <file>{/opt/java/bin/*,/opt/java/lib/jspawnhelper,/**/ld-*}</file>
                <mode>755</mode>
              </permission>
              <!-- Jib gives every file to root. The server makes a private folder of its own in /data. -->
              <permission>
                <file>{/data,/tmp}</file>
                <mode>777</mode>
              </permission>
            </permissions>
          </extraDirectories>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
