package io.memoryledger.core.model;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.RemoveModel;
import io.memoryledger.api.command.SetModel;
import io.memoryledger.api.event.AccessEvent;
import io.memoryledger.api.event.AuditEvent.ItemsErased;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.ModelSetting;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.StoredModel;
import java.util.List;
import java.util.Optional;

/** Setting and removing the tenant's model. A key that is no longer used is erased. */
public final class Models {
    private Models() {}

    public static Acceptance<ModelSetting> set(CommandContext context, SetModel command) {
        String name = command.name().strip();
        Optional<String> key = Optional.ofNullable(command.key()).map(String::strip);
        if (key.isPresent() && !fitsHeader(key.get())) {
            throw RefusalCode.INVALID_REQUEST.because("key holds a character that no key has");
        }
        ModelKeys keys = new ModelKeys(context.hasher());
        ModelSetting setting = new ModelSetting(name, key.isPresent());
        if (context.state()
                .model()
                .filter(old -> old.setting().equals(setting)
                        && keys.read(old, context.contents()).equals(key))
                .isPresent()) {
            return Acceptance.of(setting);
        }
        if (key.isPresent()) {
            context.append(
                    keys.encrypt(key.get(), context.randomBytes(ModelKeys.NONCE_BYTES)),
                    commitment -> new AccessEvent.ModelSet(name, commitment));
        } else {
            context.append(new AccessEvent.ModelSet(name, null));
        }
        eraseOldKey(context);
        return Acceptance.of(setting);
    }

    public static Acceptance<ModelSetting> remove(CommandContext context, RemoveModel command) {
        if (context.state().model().isPresent()) {
            context.append(new AccessEvent.ModelRemoved());
            eraseOldKey(context);
        }
        return Acceptance.of(ModelSetting.NONE);
    }

    public static boolean fitsHeader(String key) {
        return key.chars().allMatch(character -> character > ' ' && character <= '~');
    }

    private static void eraseOldKey(CommandContext context) {
        context.state()
                .model()
                .map(StoredModel::key)
                .ifPresent(sequence -> context.append(
                        new Content.OfText("The model's key was replaced or removed."),
                        commitment -> new ItemsErased(
                                Items.NONE, null, List.of(sequence), List.of(), List.of(), commitment)));
    }
}
