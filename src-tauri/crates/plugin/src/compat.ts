
/** @deprecated Use `QuestionContent`. */
export type Asked = QuestionContent;
/** @deprecated Use `AnswerContent`. */
export type Reply = AnswerContent;
/** @deprecated Use `NextAction`. */
export type Action = NextAction;
