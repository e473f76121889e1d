package io.memoryledger.spring.test.service;

import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
class SampleService {}
