<?xml version="1.0" encoding="UTF-8"?>
<!-- A project of its own. Run `mvn install` in the ledger's checkout first. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <!-- Only for the versions of JUnit and Maven's plugins: nothing here uses Spring. -->
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>4.2.0</version>
    <relativePath/>
  </parent>

  <groupId>example</groupId>
  <artifactId>axon-service</artifactId>
  <version>1</version>

  <dependencies>
    <dependency>
      <groupId>io.memoryledger</groupId>
      <artifactId>ledger-api</artifactId>
      <version>1.0.0</version>
    </dependency>
    <!-- It brings Axon with it. A service declares its own Axon for production. -->
    <dependency>
      <groupId>io.memoryledger</groupId>
      <artifactId>fixtures</artifactId>
      <version>1.0.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
