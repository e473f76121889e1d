package io.memoryledger.api.command;

import io.memoryledger.api.Call;

/**
 * A call that may append events.
 *
 * @param <R> the reply
 */
public sealed interface Command<R> extends Call<R>
        permits CreateTenant,
                DeleteTenant,
                CreateKey,
                RevokeKey,
                RotateKey,
                SetPolicy,
                InitPolicy,
                SetModel,
                RemoveModel,
                AddMessages,
                OpenContext,
                AddReply,
                Search,
                GateAction,
                Remember,
                Forget,
                ContinueConversation,
                ReportToolOutcome,
                ReadMemories,
                LinkConversation,
                RegisterSource,
                OpenSession,
                CloseSession,
                ReadSource,
                WriteMemory,
                WriteMemories,
                Extract,
                ImportNotes,
                RetractMemory,
                Recall,
                AskGate,
                ReportOutcome,
                ReviewAction,
                ReviewMemory,
                Suspend,
                Resume,
                OpenIncident,
                GiveVerdicts,
                TriageIncident,
                WithdrawIncident,
                RetestIncident,
                RebuildMemory,
                CloseIncident,
                ReadmitSubject,
                Erase {}
