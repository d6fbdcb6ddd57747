import { TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Button } from "./Button";
import { Details } from "./Details";
import { Empty } from "./Empty";

interface Props {
  /** The button's words. */
  wayBack: string;
  /** Leaves whatever could not be shown. */
  goBack: () => void;
  children: ReactNode;
}

export class ErrorBoundary extends Component<Props, { cause: string | null }> {
  override state = { cause: null };

  static getDerivedStateFromError(error: unknown): { cause: string } {
    return { cause: String(error) };
  }

  override render(): ReactNode {
    const { wayBack, goBack, children } = this.props;
    if (this.state.cause === null) return children;
    const recover = (): void => {
      goBack();
      this.setState({ cause: null });
    };
    return (
      <div role="alert">
        <Empty
          icon={TriangleAlert}
          title="This could not be shown"
          text="The fault is Clarify's. Your answers are safe."
        >
          <Button tone="primary" autoFocus onClick={recover}>
            {wayBack}
          </Button>
          <Details summary="Details">
            <p className="technical">{this.state.cause}</p>
          </Details>
        </Empty>
      </div>
    );
  }
}
