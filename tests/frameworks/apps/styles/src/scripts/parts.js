import styled, { css } from 'styled-components';

const clipped = css`
  overflow: hidden;
  text-overflow: ellipsis;
`;

export const Row = styled.div`
  display: flex;
  gap: 10px;
`;

export const Action = styled.button`
  padding: 8px 14px;
  color: ${(props) => props.$tone ?? '#123'};
  ${clipped}
  ${(props) =>
    props.$loud &&
    css`
      font-weight: 700;
    `}

  &:hover {
    background: #def;
  }

  @media (min-width: 900px) {
    font-size: 17px;
  }
`;

export const RoundAction = styled(Action)`
  border-radius: 20px;
  padding: 8px 22px;
`;

export const Unused = styled.button`
  padding: 8px 14px;
`;
