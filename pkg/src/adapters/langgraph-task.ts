// One tool call within a task of a graph that has a checkpointer.
//
// On a resume LangGraph runs the task again from its start, and hands out answers by their order.
// A task may make several calls at once, so an answer is matched to the question that was shown.

import { interrupt, isGraphInterrupt } from "@langchain/langgraph";
import type { Begin, Ids } from "../steps.js";
import { QUESTION, remember } from "./adapter.js";

interface Scratchpad {
  interruptCounter: number;
  resume: unknown[];
  nullResume?: unknown;
}

type Write = [task: string, channel: string, value: unknown];

interface Settings {
  thread_id: string;
  checkpoint_ns: string;
  checkpoint_map: Record<string, string>;
  __pregel_task_id: string;
  __pregel_scratchpad: Scratchpad;
  __pregel_checkpointer?: {
    getTuple(config: object): Promise<{ pendingWrites?: Write[] } | undefined>;
  };
}

export interface Config {
  configurable?: Settings;
  toolCall?: { id?: string };
  signal?: AbortSignal;
  context?: unknown;
}

interface Question {
  type: string;
  toolCallId: string;
  ids?: Ids;
  /** How many answers the task had taken before it. */
  place: number;
}

/** By call id. An attempt is one run of the task, known by its scratchpad. */
type Outputs = Map<string, { attempt: Scratchpad; output: Promise<unknown> }>;

const running = new WeakMap<Scratchpad, Outputs>();
const turns = new WeakMap<Scratchpad, Promise<unknown>>();
const paused = new Map<string, Outputs>();
/** Those of the questions that are answered, by `callId`. */
const places = new Map<string, number>();

export class Task {
  readonly #settings: Settings;
  readonly #pad: Scratchpad;
  readonly #toolCallId: string;
  readonly #outputs: Outputs;
  #place = -1;

  private constructor(settings: Settings, toolCallId: string) {
    this.#settings = settings;
    this.#pad = settings.__pregel_scratchpad;
    this.#toolCallId = toolCallId;
    this.#outputs = paused.get(settings.__pregel_task_id) ?? running.get(this.#pad) ?? new Map();
    running.set(this.#pad, this.#outputs);
  }

  /** Nothing where a pause could not be resumed. */
  static of({ configurable, toolCall }: Config): Task | undefined {
    if (!configurable?.__pregel_checkpointer || !toolCall?.id) return undefined;
    return new Task(configurable, toolCall.id);
  }

  get callId(): string {
    return `${this.#settings.__pregel_task_id}:${this.#toolCallId}`;
  }

  /** In the calls' order. A later one that paused first would replace the question that is answered. */
  inTurn<T>(decide: () => Promise<T>): Promise<T> {
    const turn = (turns.get(this.#pad) ?? Promise.resolve()).then(decide, decide);
    turns.set(this.#pad, turn);
    return turn;
  }

  /** What the call gave before the task paused for another. */
  earlierOutput(): Promise<unknown> | undefined {
    const earlier = this.#outputs.get(this.#toolCallId);
    return earlier?.attempt === this.#pad ? undefined : earlier?.output;
  }

  remember(output: Promise<unknown>): void {
    this.#outputs.set(this.#toolCallId, { attempt: this.#pad, output });
  }

  forget(): void {
    this.#outputs.delete(this.#toolCallId);
  }

  /** Whether the task has asked about this call, and what came of it. */
  async reply(): Promise<Partial<Begin>> {
    const { resume, nullResume } = this.#pad;
    // LangGraph keeps an answer that has no id, and would give it to each later question too.
    const answers = resume.length > 0 || nullResume === undefined ? [...resume] : [nullResume];
    const asked = places.get(this.callId);
    const shown = answers.length > 0 ? await this.#shown() : undefined;
    this.#place = shown?.place ?? asked ?? -1;
    // What is neither yes nor no has the question asked again.
    const answer = shown && answers[shown.place];
    return { resumed: this.#place >= 0, answer, paused: shown?.ids };
  }

  /** So that the tool's own `interrupt` does not get it. */
  takeAnswer(): void {
    this.#drain(this.#place);
    if (this.#place >= 0) remember(places, this.callId, this.#place);
  }

  pause(question: object): never {
    remember(paused, this.#settings.__pregel_task_id, this.#outputs);
    this.#drain(Infinity);
    interrupt({ ...question, toolCallId: this.#toolCallId, place: this.#pad.resume.length });
    throw new Error("the graph did not pause");
  }

  #drain(through: number): void {
    try {
      while (this.#pad.interruptCounter < through) interrupt(undefined);
    } catch (error) {
      if (!isGraphInterrupt(error)) throw error;
    }
  }

  async #shown(): Promise<Question | undefined> {
    const { thread_id, checkpoint_ns: own, checkpoint_map, __pregel_task_id: id } = this.#settings;
    const checkpoint_ns = own.slice(0, Math.max(own.lastIndexOf("|"), 0));
    const saved = await this.#settings.__pregel_checkpointer?.getTuple({
      configurable: { thread_id, checkpoint_ns, checkpoint_id: checkpoint_map[checkpoint_ns] },
    });
    const questions = (saved?.pendingWrites ?? [])
      .filter(([task, channel]) => task === id && channel === "__interrupt__")
      .flatMap(([, , shown]) => shown as { value?: Question })
      .map((it) => it.value);
    return questions.findLast((it) => it?.type === QUESTION && it.toolCallId === this.#toolCallId);
  }
}
