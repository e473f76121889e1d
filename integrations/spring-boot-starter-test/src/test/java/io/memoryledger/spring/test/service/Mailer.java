package io.memoryledger.spring.test.service;

import org.springframework.stereotype.Component;

/** It has nothing to do with Axon. */
@Component
class Mailer {}
